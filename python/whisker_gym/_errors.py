class SimulatorError(RuntimeError):
    """The simulator could not be found or started, or it has ended."""
