"""What a third party subclasses. Workers import it too, so it needs nothing but the standard library."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar


class OnnxAdapter(ABC):
    """A runtime that takes ONNX models. Only worker processes make instances, without arguments."""

    requirements: ClassVar[tuple[str, ...]] = ()
    """Names of the distributions that the runtime needs, its own first."""

    @abstractmethod
    def load(self, model: bytes) -> Any:
        """Turns a serialised model into whatever `run` needs. An exception is the runtime's refusal."""

    @abstractmethod
    def run(self, loaded: Any, inputs: dict[str, Any]) -> Any:
        """Returns the model's one output. `inputs` holds NumPy arrays by name, in the model's order."""
