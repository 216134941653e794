"""The version of a course that a zip has replaced."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0007", "0006"


def upgrade() -> None:
    op.add_column("courses", sa.Column("replaced", sa.LargeBinary(), nullable=True))
