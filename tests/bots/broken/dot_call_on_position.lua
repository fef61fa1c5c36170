-- expect: error
-- says: position:play()
function move(game)
  game:position().play(game.moves[1]) -- here
end
