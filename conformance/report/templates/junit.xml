<?xml version="1.0" encoding="utf-8"?>
<testsuites name="gather-conformance"{{ totals(columns) | xmlattr }}>
{% for column in columns %}
{% set suite = column.target | e %}
<testsuite name="{{ column.label }}"{{ totals([column]) | xmlattr }}>
{% if not column.run.record.complete %}
<testcase classname="{{ suite }}" name="the run is complete"><error message="The run is incomplete."/></testcase>
{% endif %}
{% for case, result in column.results.items() %}
{% if result.verdict in elements %}
{% set element = elements[result.verdict] %}
<testcase classname="{{ suite }}" name="{{ case }}"><{{ element }} type="{{ result.verdict }}" message="{{ result.cause }}">{{ result.detail if result.verdict.fails }}</{{ element }}></testcase>
{% elif result.verdict == "tolerated" %}
<testcase classname="{{ suite }}" name="{{ case }}"><system-out>tolerated: {{ result.detail }}</system-out></testcase>
{% else %}
<testcase classname="{{ suite }}" name="{{ case }}"/>
{% endif %}
{% endfor %}
</testsuite>
{% endfor %}
</testsuites>
