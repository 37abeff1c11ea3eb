# Known failures. To update: conformance baseline RUN --out FILE
# An update keeps the `reason` that you give an entry, and drops comments.
format: 1
targets:
  jax:
    versions: {jax: 0.10.2, jaxlib: 0.10.2}
    processors: [avx2, 'avx2, avx512f']
    failures:
    - verdict: diverged
      cause: axis length narrowed to the index dtype
      cases:
      - dynamic-slice/long-axis[start=-20,width=int8]
      - long-axes/axis[call=jax.numpy.take-fill,constant=data|none,values=negative,width=int8]
      - long-axes/axis[call=jax.numpy.take-fill,constant=none,values=dtype_limits|negative,width=int16]
    - verdict: diverged
      cause: index narrowed to 32 bits
      cases:
      - dynamic-slice/constant-starts[folded=false|true,start=uint64]
      - index-edges/common[call=jax.lax.gather-fill|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=all|data|indices|none,index_dtype=int64,values=out_of_range]
      - index-edges/common[call=jax.lax.gather-fill|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=data|none,index_dtype=int64,values=dtype_limits]
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-fill|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=all|none,index_dtype=uint64,values=dtype_limits]
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-fill|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=none,index_dtype=uint64,values=out_of_range]
      - one-index/any[call=jax.lax.gather-fill,constant=data|none,index=-4294967295|-9223372036854775808,rank=1|1x1|scalar]
      - one-index/any[call=jax.lax.gather-fill|jax.numpy.take,constant=all|data|indices|none,index=4294967297,rank=1|1x1|scalar]
      - one-index/any[call=jax.numpy.take_along_axis,constant=all|data|indices|none,index=4294967297,rank=1|1x1]
      - one-index/any[call=jax.numpy.take_along_axis,constant=data|none,index=-4294967295|-9223372036854775808|9223372036854775807,rank=1|1x1]
      - smoke/out-of-range[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,index_dtype=int64]
    - verdict: diverged
      cause: negative index not wrapped
      cases:
      - dynamic-slice/long-axis[start=-100,width=int8]
      - dynamic-slice/long-axis[start=-100|-20,width=int16]
      - long-axes/axis[call=jax.numpy.take-fill,constant=all|data|indices|none,values=dtype_limits,width=int8]
    - verdict: diverged
      cause: out-of-range index gave zero
      cases:
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=constant|static,zero=gathered-axis]
    - verdict: diverged
      cause: unsigned index read as signed
      cases:
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.numpy.take-clip|stablehlo.gather,constant=all,index_dtype=uint64,values=dtype_limits]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=all|none,index_dtype=uint32,values=dtype_limits]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill,constant=none,index_dtype=uint32,values=out_of_range]
    - verdict: diverged
      cause: wrong element
      cases:
      - dynamic-slice/constant-starts[folded=false|true,start=uint16|uint32|uint8]
    - verdict: epsilon
      cause: sign of zero lost
      cases:
      - data-dtypes/regular-constants[call=jax.numpy.take|onnx.Gather|openvino.Select,table=count-from-minus-zero]
    - verdict: error
      cause: 'OverflowError: Python integer <n> out of bounds for <dtype>'
      cases:
      - long-axes/axis-of-all-values[call=jax.numpy.take-wrap,constant=none,values=dtype_limits|in_range,width=int8|uint8]
      - long-axes/axis[call=jax.numpy.take-wrap,constant=all|data|indices,values=dtype_limits,width=int8|uint8]
      - long-axes/axis[call=jax.numpy.take-wrap,constant=data,values=in_range,width=int8|uint8]
      - long-axes/axis[call=jax.numpy.take-wrap,constant=data,values=negative,width=int8]
      - long-axes/axis[call=jax.numpy.take-wrap,constant=none,values=dtype_limits|in_range,width=int16|int8|uint16|uint8]
      - long-axes/axis[call=jax.numpy.take-wrap,constant=none,values=negative,width=int16|int8]
      - long-axes/cases[which=()|12,width=int8-130|uint8-260]
    - verdict: unsupported
      cause: 'InconclusiveDimensionOperation: Symbolic dimension ''<n>'' used in a context that requires a constant'
      cases:
      - dynamic/gather[b=1,call=jax.numpy.take-wrap,dtype=float32|int8,k=1,n=1,values=in_range|negative,w=2]
      - dynamic/gather[b=2,call=jax.numpy.take-wrap,dtype=float32|int8,k=3,n=5|9,values=in_range|negative,w=4]
      - dynamic/gather[b=3,call=jax.numpy.take-wrap,dtype=float32|int8,k=19,n=4,values=in_range|negative,w=2]
      - dynamic/gather[b=4,call=jax.numpy.take-wrap,dtype=float32|int8,k=2,n=40,values=in_range|negative,w=17]
      - dynamic/out-of-range[b=1,call=jax.numpy.take-wrap,k=1,n=1,values=out_of_range,w=2]
      - dynamic/out-of-range[b=2,call=jax.numpy.take-wrap,k=3,n=5|9,values=out_of_range,w=4]
      - dynamic/out-of-range[b=3,call=jax.numpy.take-wrap,k=19,n=4,values=out_of_range,w=2]
      - dynamic/out-of-range[b=4,call=jax.numpy.take-wrap,k=2,n=40,values=out_of_range,w=17]
      - dynamic/through-empty[b=2,call=jax.numpy.take-wrap,dtype=float32,k=2|5,n=6,values=in_range,w=3]
  onnxruntime:
    versions: {onnxruntime: 1.32.0}
    processors: [avx2, 'avx2, avx512f']
    failures:
    - verdict: accepted_invalid
      cause: rule batch-sizes not enforced
      cases:
      - rules-gathers/tuples[fault=larger-batch,op=onnx.GatherND]
    - verdict: accepted_invalid
      cause: rule empty-tuple not enforced
      cases:
      - rules-gathers/tuples[fault=empty-tuple,op=onnx.GatherND]
    - verdict: accepted_invalid
      cause: rule index-range not enforced
      cases:
      - producers/range-past-the-end[constant=false]
    - verdict: diverged
      cause: wrong broadcast in the index arithmetic
      cases:
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=constant|static,zero=indices-to-zero]
    - verdict: diverged
      cause: wrong shape
      cases:
      - contexts/slices[call=onnx.Gather,constant=data|none,context=range-indices,dtype=float32,values=negative]
      - producers/range[axis=0,constant=delta|none,range=across-zero|down-to-zero|up-to-zero]
      - producers/range[axis=1,constant=delta|none|start+delta,range=across-zero|down-to-zero|up-to-zero]
    - verdict: epsilon
      cause: sign of zero lost
      cases:
      - data-dtypes/folded-select[constant=all|branches,dtype=float16|float32|float64,mask=even,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/regular-constants[call=openvino.Select,table=both-zeros|count-from-minus-zero]
      - data-dtypes/select[constant=none,dtype=float16|float32|float64,mask=even,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - select-contexts/nested-extremes[context=twice|twice-same,dtype=float32,op=jax.numpy.where|onnx.Where|openvino.Select]
      - smoke/select-extremes[condition=true,dtype=float32,op=jax.numpy.where|onnx.Where|openvino.Select]
      - tolerances/select[data=subnormal-float32,epsilon=exact,op=onnx.Where]
      - where/masking[op=jax.numpy.where|onnx.Where|openvino.Select,order=first,scalar=-0.0]
      - where/masking[op=jax.numpy.where|onnx.Where|openvino.Select,order=second,scalar=-0.0|-inf|0.0]
    - verdict: unsupported
      cause: 'MLDataType for: <dtype> is not currently registered or supported'
      cases:
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|stablehlo.gather,constant=none,dtype=complex128|complex64,values=distinct|extremes]
      - data-dtypes/select[constant=none,dtype=complex128|complex64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where,values=distinct|extremes]
      - dynamic-slice/data-dtypes[dtype=complex128|complex64,values=distinct|extremes]
      - fill/default[call=jax.lax.gather,dtype=complex128]
      - fill/default[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,dtype=complex64]
      - fill/given[call=jax.lax.gather,constant=true,fill=complex]
      - fill/given[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,constant=false,fill=complex]
    - verdict: unsupported
      cause: ONNX Runtime only *guarantees* support for models stamped with official released onnx opset versions
      cases:
      - versions/onnx-int32-tuples[values=in_range|negative]
    - verdict: unsupported
      cause: no support for Where
      cases:
      - data-dtypes/select[constant=none,dtype=bfloat16|bool|int16|uint16|uint64,mask=even|odd,op=jax.numpy.where|onnx.Where|openvino.Select,values=distinct]
      - data-dtypes/select[constant=none,dtype=bfloat16|int16|uint16|uint64,mask=even|odd,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - versions/onnx-where[dtype=bfloat16,opset=16|21]
  openvino:
    versions: {openvino: 2026.5.1}
    processors: [avx2, 'avx2, avx512f']
    failures:
    - verdict: accepted_invalid
      cause: rule batch-dims-range not enforced
      cases:
      - rules-gathers/batch-dims[fault=too-negative,op=openvino.Gather]
    - verdict: accepted_invalid
      cause: rule batch-sizes not enforced
      cases:
      - rules-gathers/at-run-time[fault=openvino.Gather]
    - verdict: accepted_invalid
      cause: rule condition-broadcast not enforced
      cases:
      - rules-selects/two-way[fault=openvino.Select-widening-condition]
    - verdict: crash
      sometimes: [epsilon, diverged, error]
      cause: SIGABRT
      cases:
      - contexts/quantised[call=onnx.Gather-first,context=scale-before,dynamic=false]
      - contexts/quantised[call=onnx.GatherElements,context=scale-before,dynamic=true]
      - empty/stablehlo-windows[layout=wc-at0-iw-batch0is0-first]
      - empty/windows[layout=wb1-at0-wii-batch0is0|wb1-at0-wii-batch1is0|wc-at0-wi-batch0is0|ww-at10-wwii-axis0is0|ww-at10-wwii-axis1is0|ww-at10-wwii-slice0is0,mode=fill]
    - verdict: crash
      sometimes: [pass, epsilon, diverged, error]
      cause: SIGABRT
      cases:
      - empty/windows[layout=ww-at10-wwii-slice1is0,mode=fill]
    - verdict: crash
      cause: SIGFPE
      cases:
      - dynamic-slice/shapes[constant=false|true,form=empty-operand|empty-window]
      - empty/batched-slices[op=openvino.Gather,way=static,zero=indices-last-axis]
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=static,zero=data-to-zero]
      - empty/selects[op=jax.lax.select_n,way=static,zero=all]
      - empty/slices[op=jax.numpy.take|onnx.Gather|openvino.Gather,way=static,zero=axis-after|axis-before|gathered-axis|indices|indices-last-axis]
      - producers/range[axis=1,constant=all,range=empty]
      - smoke/scalar-or-empty[call=jax.numpy.take|onnx.Gather|openvino.Gather,shape=0]
    - verdict: crash
      sometimes: [epsilon, diverged, error]
      cause: SIGSEGV
      cases:
      - slices/batch-dims-of-one[form=batch|batch-last-axis|both-batches,way=constant-indices|static]
    - verdict: diverged
      cause: data narrowed to 32 bits
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=int64,values=extremes]
      - data-dtypes/folded-gather[call=jax.numpy.take|jax.numpy.take_along_axis,constant=all,dtype=int64,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=int64,mask=even,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=int64,mask=odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=none,dtype=int64|uint64,values=extremes]
      - data-dtypes/select[constant=none,dtype=int64|uint64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - dynamic-slice/data-dtypes[dtype=int64|uint64,values=extremes]
      - fill/default[call=jax.lax.gather,dtype=int64|uint64]
      - smoke/select-extremes[condition=false|true,dtype=int64,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select]
    - verdict: diverged
      cause: data narrowed to int32
      cases:
      - fill/default[call=jax.lax.gather,dtype=uint32]
    - verdict: diverged
      sometimes: [epsilon, error, crash]
      cause: different on each run
      cases:
      - empty/tuples[op=openvino.GatherND,way=dynamic|static,zero=indices-last-axis]
    - verdict: diverged
      cause: elements in place of the fill
      cases:
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill,constant=none,index_dtype=uint32|uint64,values=dtype_limits]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill,constant=none,index_dtype=uint64,values=out_of_range]
    - verdict: diverged
      cause: index narrowed to 32 bits
      cases:
      - dynamic-slice/index-dtypes[start=int64_-4294967295|int64_2147483649|int64_4294967297|uint64_4294967297]
      - index-edges/common[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take-clip|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill|openvino.Gather|stablehlo.gather,constant=data|none,index_dtype=int64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take-clip|jax.numpy.take_along_axis-clip|openvino.Gather|stablehlo.gather,constant=none,index_dtype=uint64,values=dtype_limits|out_of_range]
      - one-index/any[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,constant=data|none,index=-4294967295|4294967297,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take|openvino.Gather|stablehlo.gather,constant=data|none,index=-4294967295|4294967297,rank=scalar]
      - one-index/any[call=jax.lax.gather-clip|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,constant=data|none,index=9223372036854775807,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-clip|jax.numpy.take|openvino.Gather|stablehlo.gather,constant=data|none,index=9223372036854775807,rank=scalar]
      - one-index/any[call=jax.lax.gather-clip|stablehlo.gather,constant=data|none,index=2147483649,rank=1|1x1|scalar]
      - one-index/any[call=jax.lax.gather-fill|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather,constant=data|none,index=-9223372036854775808,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-fill|jax.numpy.take|openvino.Gather,constant=data|none,index=-9223372036854775808,rank=scalar]
      - smoke/out-of-range[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,index_dtype=int64]
      - where/integer-condition[condition=uint64]
    - verdict: diverged
      cause: out-of-range index clamped
      cases:
      - slices/one-position[axis=-1,constant=all|data,data=1|2x1,indices=1,op=openvino.Gather,values=out_of_range]
    - verdict: diverged
      sometimes: [epsilon, error, crash]
      cause: unexplained
      cases:
      - contexts/quantised[call=onnx.Gather-first|onnx.Gather-last,context=scale-before,dynamic=true]
      - contexts/quantised[call=onnx.Gather-last|onnx.GatherElements,context=scale-before,dynamic=false]
      - contexts/slices[call=onnx.Gather,constant=all|data,context=scale-before,dtype=float32,values=negative]
      - contexts/slices[call=onnx.Gather,constant=data,context=scale-before,dtype=float32,values=in_range]
      - empty/tuples[op=openvino.GatherND,way=constant,zero=indices-last-axis]
    - verdict: diverged
      cause: unsigned index read as signed
      cases:
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.numpy.take-clip|openvino.Gather|stablehlo.gather,constant=none,index_dtype=uint32,values=dtype_limits|out_of_range]
    - verdict: diverged
      cause: wrong element
      cases:
      - dynamic-slice/index-dtypes[start=uint32_4294967291]
      - index-edges/common[call=jax.numpy.take-wrap,constant=data|none,index_dtype=int64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-wrap,constant=none,index_dtype=uint64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-wrap|jax.numpy.take_along_axis-clip,constant=none,index_dtype=uint32,values=dtype_limits|out_of_range]
      - where/integer-condition[condition=int32]
    - verdict: diverged
      cause: wrong fill value
      cases:
      - contexts/filled[call=openvino.Gather,constant=data,context=dequantise-before]
      - empty/batched-slices[op=openvino.Gather,way=dynamic|static,zero=gathered-axis]
    - verdict: diverged
      cause: wrong min in the index arithmetic
      cases:
      - dynamic-slice/index-dtypes[start=uint64_18446744073709551611]
    - verdict: diverged
      cause: wrong mod in the index arithmetic
      cases:
      - dynamic/out-of-range[b=3,call=jax.numpy.take-wrap,k=19,n=4,values=out_of_range,w=2]
      - index-edges/common[call=jax.numpy.take-wrap,constant=data|none,index_dtype=int32,values=dtype_limits|out_of_range]
      - slices/flattened[data=2x1x3|3x4,indices=4x4,mode=wrap,values=out_of_range]
    - verdict: diverged
      cause: zeros in place of elements
      cases:
      - contexts/filled[call=openvino.Gather,constant=data|indices|none,context=add-after]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill,constant=none,index_dtype=uint32,values=out_of_range]
      - one-index/any-then-add[call=openvino.Gather,constant=data|indices|none,index=5,rank=1|1x1|scalar]
      - one-index/any-then-add[call=openvino.Gather,constant=data|none,index=-6,rank=1|1x1|scalar]
    - verdict: epsilon
      cause: rounded through float32
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=float64,values=extremes]
      - data-dtypes/folded-gather[call=onnx.GatherND,constant=all,dtype=float64,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=float64,mask=even,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float64,mask=odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=none,dtype=float64,values=extremes]
      - data-dtypes/select[constant=none,dtype=float64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - dynamic-slice/data-dtypes[dtype=float64,values=extremes]
      - tolerances/gather[call=jax.lax.gather|onnx.Gather|openvino.GatherElements,data=float64,epsilon=exact|ulp-1]
      - tolerances/select[data=float64,epsilon=exact|ulp-1,op=jax.lax.select_n|onnx.Where]
    - verdict: epsilon
      sometimes: [pass]
      cause: sign of zero lost and subnormal flushed
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=bfloat16,values=extremes]
    - verdict: epsilon
      cause: sign of zero lost and subnormal flushed
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|openvino.Gather|openvino.GatherND|stablehlo.gather,constant=data,dtype=float32,values=extremes]
      - data-dtypes/folded-gather[call=onnx.GatherND|openvino.GatherElements,constant=all,dtype=float32,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=float32,mask=even,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float32,mask=odd,op=jax.lax.select_n,values=extremes]
    - verdict: epsilon
      cause: subnormal flushed
      cases:
      - data-dtypes/folded-select[constant=all|branches,dtype=float32,mask=even,op=jax.lax.select_n,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float32,mask=odd,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
    - verdict: error
      cause: 'GatherElements: indices values of GatherElement exceed data size'
      cases:
      - index-edges/narrow-or-unsigned[call=jax.numpy.take_along_axis-fill,constant=none,index_dtype=uint32|uint64,values=dtype_limits|out_of_range]
    - verdict: unsupported
      cause: 'Shape inference of Select failed: Unsupported auto broadcast specification'
      cases:
      - where/auto-broadcast[constant=false,rule=pdpd]
    - verdict: unsupported
      cause: 'unsupported src_prc: <dtype>'
      cases:
      - data-dtypes/select[constant=none,dtype=float8_e4m3fn|float8_e5m2,mask=even|odd,op=jax.numpy.where|openvino.Select,values=distinct|extremes]
  openvino-jax:
    versions: {jax: 0.10.2, jaxlib: 0.10.2, openvino: 2026.5.1}
    processors: [avx2, 'avx2, avx512f']
    unsupported_ops:
      jax.lax.dynamic_slice: {count: 149}
      jax.lax.gather: {count: 1195}
      jax.numpy.take: {count: 572}
      jax.numpy.take_along_axis: {count: 402}
      jax.numpy.where: {count: 175}
      onnx.Gather:
        count: 669
        except:
        - producers/reshape-by-sizes[dynamic=false,index=-1|0|1]
        - producers/shape-of-a-gather[call=onnx.Gather|onnx.Gather-scalar,dynamic=false]
      onnx.GatherElements:
        count: 191
        except:
        - producers/shape-of-a-gather[call=onnx.GatherElements,dynamic=false]
      onnx.GatherND:
        count: 216
        except:
        - producers/shape-of-a-gather[call=onnx.GatherND,dynamic=false]
      openvino.Gather:
        count: 489
        except:
        - producers/shape-of-a-gather[call=openvino.Gather,dynamic=false]
      openvino.GatherElements: {count: 166}
      openvino.GatherND: {count: 213}
      stablehlo.gather: {count: 393}
    failures:
    - verdict: crash
      cause: SIGFPE
      cases:
      - empty/neighbours[constant=none|y,context=unsqueeze-indices]
      - empty/selects[op=onnx.Where,way=static,zero=condition]
    - verdict: diverged
      cause: extra axis
      cases:
      - data-dtypes/folded-select[constant=all|branches,dtype=float16|float32|float64|int32|int64,mask=even,op=jax.lax.select_n|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float16|float32|float64|int32|int64,mask=odd,op=jax.lax.select_n|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/regular-constants[call=openvino.Select,table=both-zeros|count-from-minus-zero|nearly-a-count|nearly-ones|nearly-zeros]
      - data-dtypes/select[constant=none,dtype=bfloat16|bool|float16|float32|float64|int16|int32|int64|int8|uint16|uint32|uint64|uint8,mask=even|odd,op=jax.lax.select_n|onnx.Where|openvino.Select,values=distinct]
      - data-dtypes/select[constant=none,dtype=bfloat16|float16|float32|float64|int16|int32|int64|int8|uint16|uint32|uint64|uint8,mask=even|odd,op=jax.lax.select_n|onnx.Where|openvino.Select,values=extremes]
      - empty/neighbours[constant=condition,context=concat-before|transpose-before|unsqueeze-before|unsqueeze-indices]
      - empty/neighbours[constant=none|y,context=concat-before|transpose-before|unsqueeze-before]
      - empty/selects[op=jax.lax.select_n,way=constant|static,zero=all]
      - empty/selects[op=onnx.Where,way=constant,zero=all|branches|condition|one-branch]
      - empty/selects[op=onnx.Where,way=static,zero=all|branches|one-branch]
      - empty/selects[op=openvino.Select,way=constant|static,zero=all|branches|one-branch]
      - models/attention-mask
      - select-contexts/computed-which[constant=false|true,context=add-indices|cast-indices|neg-indices|transpose-indices|vmap-data]
      - select-contexts/pairs[constant=all,context=add-after|cast-after|cast-before|transpose-before,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=all,context=cast-indices,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=all,context=neg-before|relu-after,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=all,context=reshape-before,dtype=int32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=condition,context=add-after|add-before|transpose-before,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=condition,context=cast-before|cast-indices,dtype=int32,op=openvino.Select]
      - select-contexts/pairs[constant=condition,context=neg-before,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=condition,context=relu-after,dtype=int32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=add-after,dtype=int32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=none,context=add-before|neg-before,dtype=int32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=cast-after|reshape-before,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=none,context=relu-after|vmap,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=y,context=add-before|cast-after|cast-before|transpose-before|vmap-indices|vmap-last,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=y,context=cast-indices|reshape-before,dtype=float32,op=onnx.Where]
      - select-n/counts[constant=all|cases|none|which,count=2,shapes=each|one|scalars,which_dtype=bool]
      - select-n/counts[constant=all|cases|none|which,count=3,shapes=each|one|scalars,which_dtype=int32]
      - select-n/counts[constant=all|none,count=1,shapes=each|one|scalars,which_dtype=bool|int32]
      - select-n/each-case[constant=false|true,shape=2x3,which=0|1|2|3|4]
      - select-n/high-rank[constant=all|none,count=3,shapes=each,which_dtype=int32]
      - select-n/one-constant-case[order=first|last|repeat]
      - select-n/which-dtypes[constant=all,count=2,shapes=each,which_dtype=int32]
      - select-n/which-dtypes[constant=none,count=2,shapes=each,which_dtype=int64]
      - sizes/select[op=jax.lax.select_n|onnx.Where|openvino.Select,size=bytes|threads|words]
      - smoke/select-broadcast[op=onnx.Where|openvino.Select]
      - smoke/select-extremes[condition=false|true,dtype=float32|int64,op=jax.lax.select_n|onnx.Where|openvino.Select]
      - smoke/select-n[count=1|3|5,which=2x6]
      - smoke/select[constant=false|true,dtype=float16|float32|int32,op=jax.lax.select_n|onnx.Where|openvino.Select]
      - tolerances/select[data=constant-float32|float64|subnormal-float32,epsilon=atol-1e-2|atol-1e-5|exact|rtol-1e-3|ulp-1,op=jax.lax.select_n|onnx.Where]
      - versions/onnx-where[dtype=bfloat16|float32|int64,opset=16|21]
      - versions/onnx-where[dtype=float32|int64,opset=9]
      - where/auto-broadcast[constant=false|true,rule=none|pdpd]
      - where/broadcast[constant=all|none,mask=in_range,op=onnx.Where,shapes=column-condition|column-x|column-y|condition-adds-rank|each-its-axis|outer|rank-6|row-condition|scalar-branches|scalar-x]
      - where/broadcast[constant=all|none,mask=in_range,op=openvino.Select,shapes=column-condition|column-x|column-y|outer|rank-6|row-condition|scalar-x]
      - where/constants[constant=all|condition|condition+x|condition+y|none|x|x+y|y,mask=in_range,op=onnx.Where|openvino.Select,shapes=ones|scalar-y|scalars]
      - where/masking[op=onnx.Where|openvino.Select,order=first|second,scalar=-0.0|-inf|0.0]
      - where/same-branches[op=onnx.Where]
      - where/uniform[constant=condition|none,mask=false|true,op=onnx.Where,shapes=scalar-condition|small-branches|small-x]
      - where/uniform[constant=condition|none,mask=false|true,op=openvino.Select,shapes=scalar-condition|small-x]
    - verdict: diverged
      cause: wrong shape
      cases:
      - empty/neighbours[constant=condition|none|y,context=sum-after]
      - select-contexts/pairs[constant=condition,context=siblings-concat,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=condition,context=sum-after,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=none,context=siblings-concat|sum-after,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=y,context=siblings-concat,dtype=int32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=y,context=sum-after,dtype=int32,op=openvino.Select]
    - verdict: error
      cause: <n> assigned value out of range for <dtype>
      cases:
      - fill/default[call=jax.lax.gather,dtype=uint64]
    - verdict: error
      cause: 'Concat: Argument shapes are inconsistent'
      cases:
      - select-contexts/nested-extremes[context=twice|twice-same,dtype=float32|int32,op=jax.lax.select_n|onnx.Where|openvino.Select]
      - select-contexts/pairs[constant=all,context=twice|twice-same,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=condition,context=twice,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=condition,context=twice-same,dtype=int32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=twice,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=y,context=twice-same,dtype=float32,op=openvino.Select]
    - verdict: error
      cause: 'GatherElements: data and indices rank must be equal'
      cases:
      - empty/selects[op=jax.lax.select_n,way=constant|static,zero=branches]
      - select-contexts/pairs[constant=all,context=select-before,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=select-before,dtype=float32,op=openvino.Select]
      - select-n/counts[constant=all|cases|none|which,count=2,shapes=whole,which_dtype=bool]
      - select-n/counts[constant=all|cases|none|which,count=3,shapes=whole,which_dtype=int32]
      - select-n/counts[constant=all|none,count=1,shapes=whole,which_dtype=bool|int32]
      - select-n/each-case[constant=false|true,shape=(),which=0|1|2|3|4]
      - select-n/high-rank[constant=all|none,count=3,shapes=whole,which_dtype=int32]
      - select-n/which-dtypes[constant=all,count=4,shapes=whole,which_dtype=int64]
      - select-n/which-dtypes[constant=none,count=4|9,shapes=whole,which_dtype=int32]
      - select-n/which-dtypes[constant=none,count=9,shapes=whole,which_dtype=int64]
      - smoke/select-n[count=1|3|5,which=()]
    - verdict: error
      cause: 'GatherElements: indices must be of <dtype> or <dtype> type'
      cases:
      - long-axes/cases[which=()|12,width=int8-128|int8-130|uint8-260]
      - select-n/which-dtypes[constant=all,count=2,shapes=each,which_dtype=uint8]
      - select-n/which-dtypes[constant=all,count=2,shapes=whole,which_dtype=uint32]
      - select-n/which-dtypes[constant=all,count=4,shapes=each,which_dtype=int16]
      - select-n/which-dtypes[constant=all,count=9,shapes=each,which_dtype=uint16|uint64]
      - select-n/which-dtypes[constant=all,count=9,shapes=whole,which_dtype=int8]
      - select-n/which-dtypes[constant=none,count=2,shapes=whole,which_dtype=int16|int8|uint16|uint64]
      - select-n/which-dtypes[constant=none,count=4,shapes=each,which_dtype=int8]
      - select-n/which-dtypes[constant=none,count=4,shapes=whole,which_dtype=uint16|uint32|uint64|uint8]
      - select-n/which-dtypes[constant=none,count=9,shapes=each,which_dtype=uint32]
      - select-n/which-dtypes[constant=none,count=9,shapes=whole,which_dtype=int16|uint8]
    - verdict: error
      cause: Loading input model
      cases:
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|stablehlo.gather,constant=none,dtype=complex128|complex64,values=distinct|extremes]
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=none,dtype=float8_e4m3fn|float8_e5m2,values=distinct|extremes]
      - data-dtypes/select[constant=none,dtype=complex128|complex64,mask=even|odd,op=onnx.Where,values=distinct|extremes]
      - data-dtypes/select[constant=none,dtype=complex128|complex64|float8_e4m3fn|float8_e5m2,mask=even|odd,op=jax.lax.select_n|jax.numpy.where,values=distinct|extremes]
      - data-dtypes/select[constant=none,dtype=float8_e4m3fn|float8_e5m2,mask=even|odd,op=openvino.Select,values=distinct|extremes]
      - dynamic-slice/data-dtypes[dtype=complex128|complex64|float8_e4m3fn|float8_e5m2,values=distinct|extremes]
      - fill/default[call=jax.lax.gather,dtype=complex128]
      - fill/default[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,dtype=complex64]
      - fill/default[call=jax.lax.gather|openvino.Gather,dtype=float8_e4m3fn|float8_e5m2]
      - fill/given[call=jax.lax.gather,constant=true,fill=complex]
      - fill/given[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,constant=false,fill=complex]
    - verdict: error
      cause: 'Transpose: Input order must have shape [n], where n is the rank of arg'
      cases:
      - select-contexts/pairs[constant=all,context=transpose-around,dtype=float32,op=jax.lax.select_n]
      - select-contexts/pairs[constant=condition,context=transpose-around,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=y,context=transpose-around,dtype=int32,op=openvino.Select]
    - verdict: unsupported
      cause: no support for gather
      cases:
      - empty/neighbours[constant=condition|none|y,context=vmap]
      - select-contexts/pairs[constant=all,context=vmap,dtype=int32,op=openvino.Select]
      - select-contexts/pairs[constant=condition,context=vmap,dtype=float32,op=onnx.Where]
      - select-contexts/pairs[constant=condition,context=vmap-indices,dtype=float32,op=openvino.Select]
      - select-contexts/pairs[constant=condition,context=vmap-last,dtype=int32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=vmap-indices,dtype=int32,op=onnx.Where]
      - select-contexts/pairs[constant=none,context=vmap-last,dtype=float32,op=openvino.Select]
    - verdict: unsupported
      cause: no support for iota
      cases:
      - select-contexts/computed-which[constant=false|true,context=range-indices]
    - verdict: unsupported
      cause: no support for jit
      cases:
      - select-contexts/pairs[constant=condition,context=select-before,dtype=float32,op=jax.lax.select_n]
  openvino-onnx:
    versions: {openvino: 2026.5.1}
    processors: [avx2, 'avx2, avx512f']
    failures:
    - verdict: accepted_invalid
      cause: rule batch-dims-opset not enforced
      cases:
      - rules-gathers/tuples[fault=early-batch-dims,op=onnx.GatherND]
    - verdict: accepted_invalid
      cause: rule data-type not enforced
      cases:
      - rules-gathers/onnx[fault=early-bfloat16|float8,op=onnx.Gather|onnx.GatherElements]
      - rules-gathers/tuples[fault=early-bfloat16,op=onnx.GatherND]
      - rules-selects/two-way[fault=onnx.Where-early-bfloat16]
    - verdict: accepted_invalid
      cause: rule empty-tuple not enforced
      cases:
      - rules-gathers/tuples[fault=empty-tuple,op=onnx.GatherND]
    - verdict: accepted_invalid
      cause: rule index-range not enforced
      cases:
      - index-edges/refused[call=onnx.Gather,indices=0x-4x1x2|0x1x2x-4|0x1x2x3|0x3x1x2]
      - one-index/refused[call=onnx.Gather,constant=all|indices,index=5,rank=1|1x1|scalar]
      - one-index/refused[call=onnx.Gather,constant=data|none,index=-4294967295|-6|-9223372036854775808|4294967297|5,rank=1|1x1|scalar]
      - one-index/refused[call=onnx.GatherElements,constant=data|none,index=-4294967295|-9223372036854775808|4294967297,rank=1|1x1]
      - one-index/refused[call=onnx.GatherND,constant=data|none,index=-4294967295|-9223372036854775808|4294967297,rank=1|1x1|scalar]
      - producers/range-past-the-end[constant=false|true]
      - rules-gathers/onnx[fault=past-the-end,op=onnx.Gather]
      - smoke/out-of-range-refused[call=onnx.Gather]
    - verdict: accepted_invalid
      cause: rule index-type not enforced
      cases:
      - rules-gathers/onnx[fault=int16-indices,op=onnx.Gather]
      - rules-gathers/tuples[fault=early-int32,op=onnx.GatherND]
    - verdict: crash
      sometimes: [epsilon, diverged, error]
      cause: SIGABRT
      cases:
      - contexts/quantised[call=onnx.Gather-first,context=scale-before,dynamic=false]
      - empty/stablehlo-windows[layout=wc-at0-iw-batch0is0-first]
      - empty/windows[layout=wb1-at0-wii-batch0is0|wb1-at0-wii-batch1is0|wc-at0-wi-batch0is0|ww-at10-wwii-axis0is0|ww-at10-wwii-axis1is0|ww-at10-wwii-slice0is0|ww-at10-wwii-slice1is0,mode=fill]
    - verdict: crash
      cause: SIGFPE
      cases:
      - dynamic-slice/shapes[constant=false,form=empty-operand]
      - dynamic-slice/shapes[constant=false|true,form=empty-window]
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=static,zero=data-to-zero]
      - empty/selects[op=jax.lax.select_n,way=static,zero=all]
      - empty/slices[op=jax.numpy.take|onnx.Gather|openvino.Gather,way=static,zero=axis-after|axis-before|gathered-axis|indices|indices-last-axis]
      - producers/range[axis=1,constant=all,range=empty]
      - smoke/scalar-or-empty[call=jax.numpy.take|onnx.Gather|openvino.Gather,shape=0]
    - verdict: crash
      sometimes: [epsilon, diverged, error]
      cause: SIGSEGV
      cases:
      - empty/tuples[op=onnx.GatherND,way=constant,zero=batch-axis|indices-in-a-batch]
    - verdict: diverged
      cause: data narrowed to 32 bits
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=int64,values=extremes]
      - data-dtypes/folded-gather[call=jax.numpy.take|jax.numpy.take_along_axis,constant=all,dtype=int64,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=int64,mask=even,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=int64,mask=odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=none,dtype=int64|uint64,values=extremes]
      - data-dtypes/select[constant=none,dtype=int64|uint64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - dynamic-slice/data-dtypes[dtype=int64|uint64,values=extremes]
      - fill/default[call=jax.lax.gather,dtype=int64|uint64]
      - smoke/select-extremes[condition=false|true,dtype=int64,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select]
    - verdict: diverged
      cause: data narrowed to int32
      cases:
      - fill/default[call=jax.lax.gather,dtype=uint32]
    - verdict: diverged
      cause: elements in place of the fill
      cases:
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill,constant=none,index_dtype=uint64,values=out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill|openvino.Gather,constant=none,index_dtype=uint32|uint64,values=dtype_limits]
    - verdict: diverged
      cause: index narrowed to 32 bits
      cases:
      - dynamic-slice/index-dtypes[start=int64_-4294967295|int64_2147483649|int64_4294967297|uint64_4294967297]
      - index-edges/common[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take-clip|jax.numpy.take-fill|jax.numpy.take_along_axis-clip|jax.numpy.take_along_axis-fill|openvino.Gather|stablehlo.gather,constant=data|none,index_dtype=int64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take-clip|jax.numpy.take_along_axis-clip|openvino.Gather|stablehlo.gather,constant=none,index_dtype=uint64,values=out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take-clip|jax.numpy.take_along_axis-clip|stablehlo.gather,constant=none,index_dtype=uint64,values=dtype_limits]
      - one-index/any[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,constant=data|none,index=-4294967295|4294967297,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-clip|jax.lax.gather-fill|jax.numpy.take|openvino.Gather|stablehlo.gather,constant=data|none,index=-4294967295|4294967297,rank=scalar]
      - one-index/any[call=jax.lax.gather-clip|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,constant=data|none,index=9223372036854775807,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-clip|jax.numpy.take|openvino.Gather|stablehlo.gather,constant=data|none,index=9223372036854775807,rank=scalar]
      - one-index/any[call=jax.lax.gather-clip|stablehlo.gather,constant=data|none,index=2147483649,rank=1|1x1|scalar]
      - one-index/any[call=jax.lax.gather-fill|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather,constant=data|none,index=-9223372036854775808,rank=1|1x1]
      - one-index/any[call=jax.lax.gather-fill|jax.numpy.take|openvino.Gather,constant=data|none,index=-9223372036854775808,rank=scalar]
      - smoke/out-of-range[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|openvino.Gather|stablehlo.gather,index_dtype=int64]
      - where/integer-condition[condition=uint64]
    - verdict: diverged
      sometimes: [epsilon, error, crash]
      cause: unexplained
      cases:
      - contexts/quantised[call=onnx.Gather-first|onnx.Gather-last,context=scale-before,dynamic=true]
      - contexts/quantised[call=onnx.Gather-last,context=scale-before,dynamic=false]
      - contexts/slices[call=onnx.Gather,constant=all|data,context=scale-before,dtype=float32,values=negative]
      - contexts/slices[call=onnx.Gather,constant=data,context=scale-before,dtype=float32,values=in_range]
    - verdict: diverged
      cause: unsigned index read as signed
      cases:
      - index-edges/narrow-or-unsigned[call=jax.lax.gather-clip|jax.numpy.take-clip|stablehlo.gather,constant=none,index_dtype=uint32,values=dtype_limits|out_of_range]
    - verdict: diverged
      cause: wrong element
      cases:
      - dynamic-slice/index-dtypes[start=uint32_4294967291]
      - index-edges/common[call=jax.numpy.take-wrap,constant=data|none,index_dtype=int64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-wrap,constant=none,index_dtype=uint64,values=dtype_limits|out_of_range]
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-wrap|jax.numpy.take_along_axis-clip,constant=none,index_dtype=uint32,values=dtype_limits|out_of_range]
      - where/integer-condition[condition=int32]
    - verdict: diverged
      cause: wrong inferred shape
      cases:
      - contexts/quantised[call=onnx.GatherElements,context=dequantise-before|scale-before,dynamic=true]
    - verdict: diverged
      cause: wrong min in the index arithmetic
      cases:
      - dynamic-slice/index-dtypes[start=uint64_18446744073709551611]
    - verdict: diverged
      cause: wrong mod in the index arithmetic
      cases:
      - dynamic/out-of-range[b=3,call=jax.numpy.take-wrap,k=19,n=4,values=out_of_range,w=2]
      - index-edges/common[call=jax.numpy.take-wrap,constant=data|none,index_dtype=int32,values=dtype_limits|out_of_range]
      - slices/flattened[data=2x1x3|3x4,indices=4x4,mode=wrap,values=out_of_range]
    - verdict: diverged
      cause: wrong shape
      cases:
      - empty/selects[op=jax.numpy.where|openvino.Select,way=constant,zero=all|branches|one-branch]
      - empty/selects[op=onnx.Where,way=constant,zero=all|branches|condition|one-branch]
      - empty/slices[op=jax.numpy.take|onnx.Gather|openvino.Gather,way=constant,zero=indices|indices-last-axis]
      - empty/slices[op=jax.numpy.take|openvino.Gather,way=constant,zero=gathered-axis]
      - empty/tuples[op=openvino.GatherND,way=constant,zero=indices]
    - verdict: diverged
      cause: zeros in place of elements
      cases:
      - index-edges/narrow-or-unsigned[call=jax.numpy.take-fill,constant=none,index_dtype=uint32,values=out_of_range]
    - verdict: epsilon
      cause: rounded through float32
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=float64,values=extremes]
      - data-dtypes/folded-gather[call=onnx.GatherND,constant=all,dtype=float64,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=float64,mask=even,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float64,mask=odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.Gather|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=none,dtype=float64,values=extremes]
      - data-dtypes/select[constant=none,dtype=float64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - dynamic-slice/data-dtypes[dtype=float64,values=extremes]
      - tolerances/gather[call=jax.lax.gather|onnx.Gather|openvino.GatherElements,data=float64,epsilon=exact|ulp-1]
      - tolerances/select[data=float64,epsilon=exact|ulp-1,op=jax.lax.select_n|onnx.Where]
    - verdict: epsilon
      sometimes: [pass]
      cause: sign of zero lost and subnormal flushed
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|openvino.GatherElements|openvino.GatherND|stablehlo.gather,constant=data,dtype=bfloat16,values=extremes]
    - verdict: epsilon
      cause: sign of zero lost and subnormal flushed
      cases:
      - data-dtypes/folded-gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|openvino.Gather|openvino.GatherND|stablehlo.gather,constant=data,dtype=float32,values=extremes]
      - data-dtypes/folded-gather[call=onnx.GatherND|openvino.GatherElements,constant=all,dtype=float32,values=extremes]
      - data-dtypes/folded-select[constant=all|branches,dtype=float32,mask=even,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float32,mask=odd,op=jax.lax.select_n,values=extremes]
    - verdict: epsilon
      cause: subnormal flushed
      cases:
      - data-dtypes/folded-select[constant=all|branches,dtype=float32,mask=even,op=jax.lax.select_n,values=extremes]
      - data-dtypes/folded-select[constant=branches,dtype=float32,mask=odd,op=jax.numpy.where|onnx.Where|openvino.Select,values=extremes]
    - verdict: error
      cause: 'Concat: Axis <n> out of the tensor rank range [...]'
      cases:
      - empty/tuples[op=openvino.GatherND,way=constant,zero=batch-axis|indices-in-a-batch]
    - verdict: error
      cause: 'Concat: While validating node ''opset1::Concat Concat () -> (dynamic[...])'' with friendly_name ''Concat'''
      cases:
      - empty/neighbours[constant=y,context=concat-before]
    - verdict: error
      cause: 'Gather: Accessing out-of-range dimension'
      cases:
      - dynamic-slice/shapes[constant=true,form=empty-operand]
    - verdict: error
      cause: 'Gather: vector::_M_default_append'
      cases:
      - empty/neighbours[constant=condition|y,context=vmap]
    - verdict: error
      cause: 'GatherBase: Axis <n> out of the tensor rank range [...]'
      cases:
      - empty/slices[op=onnx.Gather,way=constant,zero=axis-after|axis-before|gathered-axis]
    - verdict: error
      cause: 'GatherElements: Shapes [...] and [...] are not consistent'
      cases:
      - contexts/quantised[call=onnx.GatherElements,context=dequantise-before|scale-before,dynamic=false]
      - elements/smaller-indices[constant=all|none,form=after|before|both|last-axis|ones,op=onnx.GatherElements,values=negative]
      - elements/smaller-indices[constant=none,form=after|before|both|last-axis|ones,op=onnx.GatherElements,values=in_range]
    - verdict: error
      cause: 'GatherElements: data and indices rank must be equal'
      cases:
      - empty/selects[op=jax.lax.select_n,way=constant,zero=all|branches]
    - verdict: error
      cause: 'GatherElements: indices rank must be >= 1'
      cases:
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=constant,zero=data-to-zero]
      - empty/elements[op=jax.numpy.take_along_axis|onnx.GatherElements|openvino.GatherElements,way=constant,zero=axis-after|axis-before|gathered-axis|indices]
    - verdict: error
      cause: 'GatherElements: indices values of GatherElement exceed data size'
      cases:
      - index-edges/narrow-or-unsigned[call=jax.numpy.take_along_axis-fill,constant=none,index_dtype=uint32|uint64,values=dtype_limits|out_of_range]
    - verdict: error
      cause: 'GatherND: Data rank must be at least 1'
      cases:
      - empty/tuples[op=onnx.GatherND|openvino.GatherND,way=constant,zero=axis-after|gathered-axis]
    - verdict: error
      cause: 'GatherND: Indices rank must be at least 1'
      cases:
      - empty/tuples[op=onnx.GatherND,way=constant,zero=indices]
    - verdict: error
      cause: 'Transpose: Input order must have shape [n], where n is the rank of arg'
      cases:
      - empty/neighbours[constant=y,context=transpose-before]
    - verdict: error
      cause: 'Unsqueeze: Axis <n> out of the tensor rank range [...]'
      cases:
      - empty/batched-slices[op=openvino.Gather,way=constant,zero=batch-axis|indices-last-axis]
      - empty/neighbours[constant=condition,context=unsqueeze-indices]
      - empty/neighbours[constant=y,context=unsqueeze-before]
    - verdict: error
      cause: wrong broadcast in the index arithmetic
      cases:
      - empty/broadcast-elements[op=jax.numpy.take_along_axis,way=static,zero=indices-to-zero]
    - verdict: unsupported
      cause: Unsupported type
      cases:
      - data-dtypes/gather[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis|onnx.Gather|onnx.GatherElements|onnx.GatherND|stablehlo.gather,constant=none,dtype=complex128|complex64,values=distinct|extremes]
      - data-dtypes/select[constant=none,dtype=complex128|complex64,mask=even|odd,op=jax.lax.select_n|jax.numpy.where|onnx.Where,values=distinct|extremes]
      - dynamic-slice/data-dtypes[dtype=complex128|complex64,values=distinct|extremes]
      - fill/default[call=jax.lax.gather,dtype=complex128]
      - fill/default[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,dtype=complex64]
      - fill/given[call=jax.lax.gather,constant=true,fill=complex]
      - fill/given[call=jax.lax.gather|jax.numpy.take|jax.numpy.take_along_axis,constant=false,fill=complex]
