"""What the games for several players share."""
