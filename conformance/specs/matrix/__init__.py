"""An entry's `matrix`: its axes, their combinations and their names in case ids."""
