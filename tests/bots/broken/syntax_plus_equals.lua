-- expect: load
-- says: x = x + 1
function move(game)
  local count = 0
  count += 1 -- here
end
