"""OpenVINO's passes that match a gather or select."""

from conformance.targets.passes import Pass

_DISABLED = "the CPU plugin turns it off"
_TENSORFLOW = "only the TensorFlow frontends run it"

PASSES = (
    Pass("EliminateGather", group="NopElimination:Gather"),
    Pass("GatherNopElimination"),
    Pass("EliminateUnsqueezeGather", group="CommonEliminations:Gather"),
    Pass("EliminateGatherUnsqueeze"),
    Pass("GroupedGatherElimination"),
    Pass("SimplifyGatherShapeOf"),
    Pass("EliminateSliceBeforeGatherElements", group="NopElimination:Slice"),
    Pass("SkipGatherBeforeTransposeAndReshape", group="CommonFusions:Gather"),
    Pass("ConvertGatherToGatherCompressed", group="CompressedGatherTransformation:Gather"),
    Pass("MoveDecompressionAfterGather", group="CompressedGatherTransformation"),
    Pass("ConvertNmsGatherPathToUnsigned", excuse="it needs NonMaxSuppression, which no spec can hold"),
    Pass("ConvertGather0D", excuse="only the GPU plugin runs it"),
    Pass("ConvertGather1ToGather7"),
    Pass("ConvertGather7ToGather8", excuse=_DISABLED),
    Pass("ConvertGather8ToGather7", excuse=_DISABLED),
    Pass("ConvertGather7ToGather1", excuse=_DISABLED),
    Pass("TSGatherForward", excuse=_TENSORFLOW),
    Pass("TSGatherBackward", excuse=_TENSORFLOW),
    Pass("GatherTransformation"),
    Pass("MarkGatherSubgraph", excuse="compile_model doesn't run it, and the JAX frontend makes no Gather"),
    Pass("SelectWithOneValueCondition", group="CommonEliminations:Select"),
    Pass("LabelResolvingThroughSelect", excuse="it needs Softmax, whose results aren't exact"),
    Pass("ElementwiseFusion:Select"),
    Pass("MoveEltwiseUpThroughDataMov"),
    Pass("ReverseInputChannelsFusion", group="Constant"),  # its stage that runs only after a match
    Pass("SharedOpOptimization"),
)
