-- Floating point, with the functions that a tree search uses.
function move()
  local sum = 0
  for visits = 1, 4000000 do
    sum = sum + 0.5 / visits + 1.4 * math.sqrt(math.log(visits + 1) / visits)
  end
  return sum > 0 and 1
end
