"""Finds the CSS that the oldest supported browsers cannot use.

`tests/data/old-browsers.json` is cut from MDN's browser-compat-data (CC0). To make it again from that package:
`python -m tests.support.old_browsers path/to/data.json`.
"""

import json
import re
import sys
from functools import cache
from pathlib import Path

import tinycss2

OLDEST = {'safari': (16, 4), 'chrome': (111,)}
TABLE = Path(__file__).parents[1] / 'data' / 'old-browsers.json'
# A browser that ignores one of these only looks a little plainer.
POLISH = {'forced-color-adjust', 'overscroll-behavior', 'scrollbar-color', 'scrollbar-width', 'text-wrap'}
# Each engine has its own name for a slider's thumb. One that drops the rule draws its default thumb.
THUMBS = {'-moz-range-thumb', '-webkit-slider-thumb'}


def problems(css):
    """A line for each thing outside `@supports` that has no fallback."""
    return [f'line {node.source_line}: {what}' for node, what in _rules(tinycss2.parse_stylesheet(css, True, True))]


@cache
def _table():
    return json.loads(TABLE.read_text())


def _rules(rules):
    for rule in rules:
        if rule.type == 'error':
            yield rule, rule.message
        elif rule.type == 'qualified-rule':
            names = re.findall(r':([\w-]+)', re.sub(r'"[^"]*"', '', tinycss2.serialize(rule.prelude)))
            too_new = set(_table()['too new']['selectors']) - THUMBS
            yield from ((rule, f':{name}') for name in names if name in too_new)
            yield from _declarations(tinycss2.parse_blocks_contents(rule.content, True, True))
        elif rule.lower_at_keyword in _table()['too new']['at-rules']:
            yield rule, f'@{rule.at_keyword}'
        elif rule.lower_at_keyword in {'media', 'container', 'layer', 'keyframes'} and rule.content:
            features = {token.value for token in _tokens(rule.prelude) if token.type == 'ident'}
            if rule.lower_at_keyword == 'media':
                yield from ((rule, name) for name in features & set(_table()['too new']['media']))
            yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _declarations(block):
    earlier = set()
    for one in block:
        if one.type != 'declaration':
            yield one, 'a nested rule'
            continue
        name, tokens = one.lower_name, list(_tokens(one.value))
        # A custom property, or a value with var(), is accepted unread, and so replaces what came before it.
        is_read_late = name.startswith('--') or any(
            token.type == 'function' and token.name == 'var' for token in tokens
        )
        has_fallback = f'-webkit-{name}' in earlier or (name in earlier and not is_read_late)
        if not has_fallback and name not in POLISH:
            yield from ((one, what) for what in _too_new(name, one.value, tokens))
        earlier.add(name)


def _too_new(name, value, tokens):
    properties, too_new = _table()['properties'], _table()['too new']
    if name not in properties and not name.startswith(('--', '-webkit-')):
        yield name
    if name == 'content' and '/' in value:
        yield 'alternative text in content'
    for token in tokens:
        if token.type == 'function' and token.lower_name in too_new['values']:
            yield f'{token.name}()'
        elif token.type == 'function' and re.match(r'\s*from\s', tinycss2.serialize(token.arguments)):
            if 'gradient' not in token.name:
                yield 'a relative colour'
        elif token.type == 'dimension' and token.lower_unit in too_new['units']:
            yield f'the unit {token.unit}'
        elif token.type == 'ident' and token.value in properties.get(name, '').split() and name != 'font-family':
            yield f'{name}: {token.value}'


def _tokens(tokens):
    for token in tokens:
        yield token
        yield from _tokens(getattr(token, 'arguments', None) or getattr(token, 'content', None) or [])


def _is_usable(feature):
    def is_in_time(statement, oldest):
        version = str(statement['version_added']).lstrip('≤')
        is_plain = not statement.keys() & {'prefix', 'flags', 'alternative_name', 'version_removed'}
        return is_plain and version[0].isdigit() and tuple(map(int, version.split('.'))) <= oldest

    if '__compat' not in feature:
        return True
    for browser, oldest in OLDEST.items():
        support = feature['__compat']['support'][browser]
        statements = support if isinstance(support, list) else [support]
        # A partial implementation counts as removed in the version that completes it.
        statements = [_without_end(one) if one.get('partial_implementation') else one for one in statements]
        if not any(is_in_time(one, oldest) for one in statements):
            return False
    return True


def _without_end(statement):
    return {key: value for key, value in statement.items() if key != 'version_removed'}


def _lacking(group):
    """A name with an underscore describes a behaviour, and is no word of CSS."""
    return sorted(name for name, feature in group.items() if '_' not in name and not _is_usable(feature))


def cut_table(data):
    css = data['css']
    groups = [css['types'], *(css['types'][name] for name in ('color', 'image', 'basic-shape'))]
    del css['properties']['mask']  # listed as old, but Chrome before 120 applies it only to SVG
    return {
        'source': f'@mdn/browser-compat-data {data["__meta"]["version"]} (CC0)',
        'properties': {name: ' '.join(_lacking(one)) for name, one in css['properties'].items() if _is_usable(one)},
        'too new': {
            'at-rules': _lacking(css['at-rules']),
            'media': _lacking(css['at-rules']['media']),
            'selectors': _lacking(css['selectors']),
            'units': _lacking(css['types']['length']),
            'values': sorted({'linear', *(name for group in groups for name in _lacking(group))}),
        },
    }


if __name__ == '__main__':
    TABLE.write_text(json.dumps(cut_table(json.loads(Path(sys.argv[1]).read_text())), indent=1) + '\n')
