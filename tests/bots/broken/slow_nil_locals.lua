-- expect: steps
function move(game)
  local names = {}
  for i = 1, 190 do names[i] = "v" .. i end
  local list = table.concat(names, ",")
  load("while true do local " .. list .. " end")()
end
