-- expect: steps
function move(game)
  local f = load("error('x')", string.rep("n", 500000))
  while true do pcall(f) end
end
