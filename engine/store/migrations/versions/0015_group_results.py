"""A group's results are stored day by day, and by a member's number, so that they outlast the member."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0015'
down_revision = '0014'

# Whoever has points and is no longer a member gets a number below 0, which no member has had.
ADD_LEAVERS = """
    INSERT INTO group_leavers (group_id, number, player, name)
    SELECT group_id, -row_number() OVER (PARTITION BY group_id ORDER BY gone.player), gone.player, coalesce(name, '')
    FROM (SELECT group_id, player FROM group_points EXCEPT SELECT group_id, player FROM group_members) AS gone
    LEFT JOIN names ON names.player = gone.player
"""
COPY_WEEKS = """
    INSERT INTO group_weeks (group_id, monday, game, number, points, won, carried)
    SELECT group_id, monday, game, number, points, won, 0 FROM group_points JOIN (
        SELECT group_id, player, number FROM group_members UNION ALL SELECT group_id, player, number FROM group_leavers
    ) AS people USING (group_id, player)
"""
OPEN_WEEKS = sa.text("""
    SELECT DISTINCT group_id, monday, game FROM group_weeks JOIN friend_groups ON id = group_id
    WHERE monday >= unsettled
""").columns(monday=sa.Date)
OF_MEMBERS = 'JOIN group_members USING (player) WHERE group_id = :group AND joined <= :sunday AND day = :day'
MERITS = {
    'blocks': f"SELECT number, score FROM runs {OF_MEMBERS} AND mode = 'daily' AND attempt = 0 AND ended",
    'words': f'SELECT number, stars, -moves FROM word_dailies {OF_MEMBERS} AND stars >= 2 AND updated < :closes',
}


def upgrade() -> None:
    def group_id() -> sa.Column[str]:
        return sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True)

    op.create_table(
        'group_leavers',
        group_id(),
        sa.Column('number', sa.Integer, primary_key=True),
        sa.Column('player', sa.Text),
        sa.Column('name', sa.Text, nullable=False),
        sa.Index('group_leavers_by_player', 'player'),
    )
    op.create_table(
        'group_days',
        group_id(),
        sa.Column('day', sa.Date, primary_key=True),
        sa.Column('game', sa.Text, primary_key=True),
        sa.Column('number', sa.Integer, primary_key=True),
        sa.Column('merit', sa.JSON, nullable=False),
        sa.Column('beaten', sa.JSON, nullable=False),
    )
    weeks = op.create_table(
        'group_weeks',
        group_id(),
        sa.Column('monday', sa.Date, primary_key=True),
        sa.Column('game', sa.Text, primary_key=True),
        sa.Column('number', sa.Integer, primary_key=True),
        sa.Column('points', sa.Integer, nullable=False),
        sa.Column('won', sa.Boolean, nullable=False),
        sa.Column('carried', sa.Integer, nullable=False),
        sa.Index('group_week_winners', 'group_id', 'won', 'monday'),
    )
    op.execute(ADD_LEAVERS)
    op.execute(COPY_WEEKS)
    op.drop_table('group_points')
    refuse_retired_players('group_leavers')
    _carry_points_that_linking_kept(weeks)


def _carry_points_that_linking_kept(weeks: sa.Table) -> None:
    """An open week's row was the least that its member had. What the days do not explain is now added to them."""
    connection = op.get_bind()
    for group, monday, game in connection.execute(OPEN_WEEKS).all():
        earned = _points_from_dailies(group, monday, game)
        week = weeks.c.group_id == group, weeks.c.monday == monday, weeks.c.game == game
        for number, least in connection.execute(sa.select(weeks.c.number, weeks.c.points).where(*week)).all():
            carried = max(least - earned.get(number, 0), 0)
            connection.execute(weeks.update().where(*week, weeks.c.number == number).values(carried=carried))


def _points_from_dailies(group: str, monday: date, game: str) -> dict[int, int]:
    query = sa.text(MERITS[game]).bindparams(sa.bindparam('day', type_=sa.Date), sa.bindparam('sunday', type_=sa.Date))
    earned = defaultdict(list)
    for day in (monday + timedelta(number) for number in range(7)):
        closes = datetime.combine(day + timedelta(2), time.min, UTC).timestamp()
        values = {'group': group, 'day': day, 'sunday': monday + timedelta(6), 'closes': closes}
        merits = {number: merit for number, *merit in op.get_bind().execute(query, values)}
        for number, merit in merits.items():
            earned[number].append(1 + sum(other < merit for other in merits.values()))
    return {number: sum(sorted(points)[-5:]) for number, points in earned.items()}
