-- expect: error
-- says: outside a coroutine
function move(game)
  coroutine.yield(game.moves[1]) -- here
end
