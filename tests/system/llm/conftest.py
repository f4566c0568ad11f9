from tests.integration.llm.conftest import workspace

__all__ = ["workspace"]
