# Known failures. To update: conformance baseline RUN --out FILE
# An update keeps the `reason` that you give an entry, and drops comments.
format: 1
targets:
  onnxruntime:
    versions: {onnxruntime: 1.32.0}
    processors: ['avx2, avx512f']
    failures:
    - verdict: epsilon
      cause: sign of zero lost
      cases:
      - spec/negative-zero
