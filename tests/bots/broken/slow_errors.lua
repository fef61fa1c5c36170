-- expect: steps
function move(game)
  while true do pcall(error) end
end
