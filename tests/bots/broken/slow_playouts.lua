-- expect: steps
function move(game)
  local position = game:position()
  while true do position:playout() end
end
