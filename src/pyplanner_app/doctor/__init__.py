"""The checks of `pyplanner doctor`. None of them downloads anything or spends credit."""
