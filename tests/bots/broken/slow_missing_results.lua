-- expect: steps
function move(game)
  local names = {}
  for i = 1, 190 do names[i] = "v" .. i end
  local list = table.concat(names, ",")
  load("local f = function() end while true do local " .. list .. " = f() end")()
end
