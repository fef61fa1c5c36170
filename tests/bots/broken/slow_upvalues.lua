-- expect: steps
function move(game)
  local names = {}
  for i = 1, 190 do names[i] = "v" .. i end
  local list = table.concat(names, ",")
  load("local " .. list .. " while true do local f = function() return " .. list .. " end end")()
end
