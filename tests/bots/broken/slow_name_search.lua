-- expect: steps
function move(game)
  local t, rep = {}, string.rep
  for i = 1, 30000 do t["k" .. i], package.loaded["m" .. i] = true, t end
  string.rep = nil
  pcall(rep)
end
