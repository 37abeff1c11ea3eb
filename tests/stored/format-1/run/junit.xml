<?xml version="1.0" encoding="utf-8"?>
<testsuites name="gather-conformance" tests="8" failures="1" errors="0" skipped="0">
<testsuite name="onnxruntime 1.32.0" tests="8" failures="1" errors="0" skipped="0">
<testcase classname="onnxruntime" name="spec/invalid"/>
<testcase classname="onnxruntime" name="spec/negative-zero"><failure type="epsilon" message="sign of zero lost">output[0] is 0.0, expected -0.0; largest error 0 absolute, 0 relative, 0 ULP; the tolerance is exact, and any atol would hide it</failure></testcase>
<testcase classname="onnxruntime" name="spec/sized[n=2]"/>
<testcase classname="onnxruntime" name="spec/sized[n=3]"/>
<testcase classname="onnxruntime" name="spec/windows[dtype=float16,layout=b0c-at1-i,mode=clip]"/>
<testcase classname="onnxruntime" name="spec/windows[dtype=float16,layout=ww-at1-wwi,mode=fill]"/>
<testcase classname="onnxruntime" name="spec/windows[dtype=int32,layout=b0c-at1-i,mode=fill]"/>
<testcase classname="onnxruntime" name="spec/windows[dtype=int32,layout=ww-at1-wwi,mode=clip]"/>
</testsuite>
</testsuites>
