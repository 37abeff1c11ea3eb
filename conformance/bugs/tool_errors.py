"""Errors of this tool in the work on bugs and findings, which are recorded and cost a run nothing else."""

import traceback


def error_sentence(step: str, error: BaseException) -> str:
    what = traceback.format_exception_only(error)[-1].strip()
    return f"An error of this tool cut short the step '{step}': {what}"
