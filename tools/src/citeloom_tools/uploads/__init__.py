"""The work of `citeloom add`: finding files, giving them their entries, and sending what the server lacks."""
