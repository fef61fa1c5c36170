-- expect: steps
function move(game)
  load(function() return " " end)
  return game.moves[1]
end
