-- expect: steps
function move(game)
  local many, big = {}, ("x"):rep(1000):rep(2000)
  local other = big .. "y"
  for i = 1, 200000 do many[i] = i % 2 == 0 and big or other end
  math.max(table.unpack(many))
end
