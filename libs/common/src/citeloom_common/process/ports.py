"""Opening a port, with an error that says what to do."""

import socket

from citeloom_common.errors import CannotStart


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        message = f"Cannot listen on {host}:{port}: {cause}. Choose another with --port or --host."
        raise CannotStart(message, code="port_unavailable") from None
    # Connections inherit this. Without it, an answer written in two parts waits 40 ms for the peer.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
