"""The rqt plugin. `plugin.xml` at the repository's root announces it to rqt."""
