function move(
