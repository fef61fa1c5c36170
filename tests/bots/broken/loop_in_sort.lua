-- expect: steps
function move(game)
  pcall(table.sort, { 3, 2, 1 }, function() while true do end end)
  return game.moves[1]
end
