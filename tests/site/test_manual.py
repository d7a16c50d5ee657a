"""Whatever the README and the manual point to exists."""

import re
from pathlib import Path

import pytest

from ui import paths

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / 'README.md', *sorted(ROOT.glob('docs/*.md'))]
each_page = pytest.mark.parametrize('page', PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r'^```.*?^```', '', page.read_text('utf-8'), flags=re.S | re.M)


def anchors(page):
    """Those that GitHub gives to the headings."""
    headings = re.findall(r'^#+ (.+)', prose(page), re.M)
    return {re.sub(r'[^\w -]', '', heading.lower()).replace(' ', '-') for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition('#')
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@each_page
def test_every_path_in_the_source_exists(page):
    named = re.findall(r'(?<![\w/.-])(?:engine|ui|tests)/[\w/.*<>-]*', page.read_text('utf-8'))
    patterns = {re.sub(r'<\w+>', '*', path).rstrip('./') for path in named}
    assert sorted(pattern for pattern in patterns if not any(ROOT.glob(pattern))) == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text('utf-8')
    assert [page.name for page in PAGES[1:] if f'(docs/{page.name})' not in readme] == []


def test_the_list_of_routes_has_every_fixed_address():
    routes = (ROOT / 'docs/commands.md').read_text('utf-8').partition('## Routes')[2]
    addresses = {value for name, value in vars(paths).items() if name.isupper() and str(value).startswith('/')}
    assert {address for address in addresses if f'`{address}`' not in routes} == {paths.NICEGUI_FILES, paths.SOCKET}
