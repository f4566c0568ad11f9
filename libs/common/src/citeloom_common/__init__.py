"""What two or more services need: settings, stores, events and the worker frame."""
