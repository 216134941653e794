"""What a class needs: saved progress, marking and worksheets."""
