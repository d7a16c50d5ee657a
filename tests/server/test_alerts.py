"""The shipped alerts and the manual's scrape job, in Prometheus's own `promtool`."""

import re
import shutil
import subprocess
from collections import defaultdict

import pytest
import yaml
from prometheus_client import CollectorRegistry, Histogram

from tests.support.hosts.forks import ROOT
from ui.server.runtime import monitoring

pytestmark = pytest.mark.promtool

RULES = ROOT / 'docs/alerts.yml'
MINUTES = 25
CALM = [0.001] * 240  # a minute's looks at the event loop


def promtool(*arguments):
    done = subprocess.run(['promtool', *arguments], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr


def scrapes(instance, minutes=range(0), *, lags=CALM, failures=0, pages=10, memory=0.1, up=1):
    """What Prometheus holds of an instance, scraped once a minute, that is well but for some minutes."""
    name = monitoring.LOOP_LAG.describe()[0].name
    lag = Histogram(name, '', buckets=monitoring.BUCKETS, registry=CollectorRegistry())
    values, failed = defaultdict(list), 0
    for minute in range(MINUTES):
        is_ill = minute in minutes
        for seconds in lags if is_ill else CALM:
            lag.observe(seconds)
        failed += failures * is_ill
        samples = {(one.name, one.labels.get('le', '')): one.value for one in lag.collect()[0].samples} | {
            ('eightfold_store_failures_total', ''): failed,
            ('eightfold_pages', ''): pages if is_ill else 10,
            ('eightfold_page_limit', ''): 500,
            ('eightfold_page_memory_ratio', ''): memory if is_ill else 0.1,
            ('up', ''): up if is_ill else 1,
        }
        for key, value in samples.items():
            values[key].append(str(value))
    labels = f'job="eightfold", instance="{instance}"'
    return [
        {'series': f'{name}{{{labels}, le="{le}"}}' if le else f'{name}{{{labels}}}', 'values': ' '.join(series)}
        for (name, le), series in values.items()
    ]


def firing(minute, *alerts):
    return {
        'expr': 'count by (alertname, instance) (ALERTS{alertstate="firing"})',
        'eval_time': f'{minute}m',
        'exp_samples': [{'labels': f'{{alertname="{alert}", instance="ill"}}', 'value': 1} for alert in alerts],
    }


@pytest.mark.parametrize(
    ('alert', 'minutes', 'fault', 'fires_at'),
    [
        ('EightfoldIsNotSaving', range(5, 6), {'failures': 1}, 5),
        ('EightfoldIsNotSaving', range(5, 16), {'failures': 30}, 15),
        ('EightfoldFroze', range(5, 6), {'lags': [*CALM[:219], 5]}, 5),
        ('EightfoldFroze', range(5, 6), {'lags': [*CALM[:59], 45]}, 6),
        ('EightfoldIsOverloaded', range(5, 16), {'lags': [0.2] * 133}, 13),
        ('EightfoldIsOverloaded', range(5, 16), {'lags': [*CALM[:175], 3, 3, 3, 3, 3]}, 13),
        ('EightfoldIsNearlyFull', range(5, 16), {'pages': 401}, 10),
        ('EightfoldIsNearlyFull', range(5, 16), {'memory': 0.7}, 10),
        ('EightfoldIsDown', range(5, 16), {'up': 0}, 7),
    ],
)
def test_a_fault_fires_its_own_alert_for_its_own_instance_and_then_clears(tmp_path, alert, minutes, fault, fires_at):
    test = {
        'interval': '1m',
        'input_series': [*scrapes('well'), *scrapes('ill', minutes, **fault)],
        'promql_expr_test': [firing(4), firing(fires_at, alert), firing(MINUTES - 1)],
    }
    (tmp_path / 'test.yml').write_text(yaml.safe_dump({'rule_files': [str(RULES)], 'tests': [test]}))
    promtool('test', 'rules', tmp_path / 'test.yml')


def test_the_manual_s_scrape_job_is_valid(tmp_path):
    config = re.search(r'^rule_files:.*?(?=^```)', (ROOT / 'docs/deploy.md').read_text('utf-8'), re.S | re.M)[0]
    (tmp_path / 'prometheus.yml').write_text(config)
    (tmp_path / 'eightfold.token').write_text('a token')
    shutil.copy(RULES, tmp_path)
    promtool('check', 'config', tmp_path / 'prometheus.yml')
