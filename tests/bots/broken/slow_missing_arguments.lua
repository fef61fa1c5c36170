-- expect: steps
function move(game)
  local names = {}
  for i = 1, 190 do names[i] = "v" .. i end
  local list = table.concat(names, ",")
  local f = load("return function(" .. list .. ") end")()
  while true do f() end
end
