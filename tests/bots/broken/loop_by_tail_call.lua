-- expect: steps
function move(game)
  return move(game) -- here
end
