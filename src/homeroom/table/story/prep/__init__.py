"""What a GM gets ready before play: scenes and their foes, mysteries to run, packs and printed cards."""
