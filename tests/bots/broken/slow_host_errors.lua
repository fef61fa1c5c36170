-- expect: steps
function move(game)
  local position = game:position()
  while true do pcall(position.play, position, 0.5) end
end
