-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  while true do io.write(big); io.write(1.5) end
end
