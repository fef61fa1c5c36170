-- expect: error
-- says: count from 1
function move(game)
  return coroutine.wrap(function()
    return game.board[9][9] -- here
  end)()
end
