"""The seven ways of having a model write the steps. Each implements the task loop's `Method`."""
