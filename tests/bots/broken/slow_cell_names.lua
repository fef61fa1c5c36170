-- expect: steps
function move(game)
  local cell = game.moves[1]
  while true do tostring(cell) end
end
