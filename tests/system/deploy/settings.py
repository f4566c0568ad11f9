"""Reading a container's variables as Citeloom would."""

from citeloom_common.settings import PREFIX, Settings


def settings_from(variables):
    """Raises for a `CITELOOM_*` variable that is not a setting, which Citeloom itself may pass over."""
    ours = {name.removeprefix(PREFIX).lower(): value for name, value in variables.items() if name.startswith(PREFIX)}
    assert ours.keys() <= Settings.model_fields.keys()
    return Settings(**{name: value for name, value in ours.items() if value})
