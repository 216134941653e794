"""A class's language."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0006", "0005"


def upgrade() -> None:
    op.add_column("classes", sa.Column("language", sa.Text(), nullable=False, server_default=""))
