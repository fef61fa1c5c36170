-- expect: steps
function move(game)
  while true do load("") end
end
