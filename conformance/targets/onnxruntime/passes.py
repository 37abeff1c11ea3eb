"""ONNX Runtime's passes that match a gather or select, and those that can be turned off."""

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

# What `disabled_optimizers` takes, as far as it can match the ops of a spec. The log names the rewrite rules
# only by their group, and it names no transformer that throws or crashes.
RULE_GROUPS = ("Level1_RuleBasedTransformer", "Level2_RuleBasedTransformer")
RULES = (
    "EliminateIdentity",
    "EliminateSlice",
    "UnsqueezeElimination",
    "ExpandElimination",
    "CastElimination",
    "CastChainElimination",
    "PreShapeNodeElimination",
    "NoopElimination",
    "DivMulFusion",
    "FuseReluClip",
    "NotWhereFusion",
    "Pad_Fusion",
    "ClipQuantRewrite",
    "ReluQuantRewrite",
)
TRANSFORMERS = (
    "DoubleQDQPairsRemover",
    "ConstantSharing",
    "CommonSubexpressionElimination",
    "ConstantFolding",
    "ReshapeFusion",
    "SliceConcatToSpaceToDepthFusion",
    "QDQPropagationTransformer",
    "WeightBiasQuantization",
    "EnsureUniqueDQForNodeUnit",
    "WhereDummyDq",
    "TransposeOptimizer",
    "QDQS8ToU8Transformer",
    "QDQSelectorActionTransformer",
    "GatherSliceToSplitFusion",
    "GatherToSliceFusion",
    "QDQFinalCleanupTransformer",
    "NchwcTransformer",
    "NhwcTransformer",
    "FuseFp16InitializerToFp32NodeTransformer",
)
SECOND_NAMES = {"TransposeOptimizer": "TransposeOptimizer_CPUExecutionProvider"}  # of a pass that runs twice
