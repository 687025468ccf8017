"""Language models: five providers behind one `chat`, with deadlines and typed errors."""

from pyplanner.core.model import Image, Message, Model, Reply
from pyplanner.models.backend import LLMBackend
from pyplanner.models.chat import AnswerError, ChatModel, connect
from pyplanner.models.reader import read_json
from pyplanner.models.settings import ModelSettings

__all__ = [
    "AnswerError",
    "ChatModel",
    "Image",
    "LLMBackend",
    "Message",
    "Model",
    "ModelSettings",
    "Reply",
    "connect",
    "read_json",
]
