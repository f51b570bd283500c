"""Practice: `panel` asks what `dealing` deals, in the order that `schedule` chooses."""
