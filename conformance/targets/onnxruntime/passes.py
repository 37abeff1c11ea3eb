"""ONNX Runtime's passes that match a gather or select."""

from conformance.targets.passes import Pass

PASSES = (
    Pass("GatherToSliceFusion"),
    Pass("GatherSliceToSplitFusion"),
    Pass("NotWhereFusion"),
    Pass("WhereDummyDq"),
    Pass("QDQSelectorActionTransformer"),
    Pass("QDQPropagationTransformer"),
    Pass("ReshapeFusion"),
    Pass("EmbedLayerNormFusion", excuse="it needs LayerNormalization and Attention, which no spec can hold"),
    Pass("TransposeOptimizer"),
    Pass("GatherOpDataPropagation", excuse="it is part of shape inference, which logs no change"),
)
