from support.model_environment import no_stored_keys  # noqa: F401
