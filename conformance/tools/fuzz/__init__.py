"""The fuzzer: it draws a gather or select, and grows a program around it. docs/fuzzing.md describes it."""

from conformance.tools.fuzz.corpus import Corpus
from conformance.tools.fuzz.series import STEM, Drawn, draw_cases

__all__ = ["STEM", "Corpus", "Drawn", "draw_cases"]
