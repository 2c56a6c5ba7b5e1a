"""As much of setuptools as the generated trees use. Importing the real one costs more than all else in a run."""


def setup(cmdclass=None, **_):
    for command in (cmdclass or {}).values():
        command().run()
