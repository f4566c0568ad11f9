"""What a process needs of its host and its event loop: logs, ports, disk space, priority and tasks."""
