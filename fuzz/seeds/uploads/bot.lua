function move(game) return game.moves[1] end
