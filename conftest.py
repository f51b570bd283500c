"""Turn nbval on. Flags in pytest.ini would break pytest in my-course, which has no nbval."""


def pytest_configure(config):
    if config.pluginmanager.hasplugin("nbval"):
        config.option.nbval = not config.option.nbval_lax
        config.option.nbval_current_env = not config.option.nbval_kernel_name
