-- expect: steps
function move(game)
  local names = {}
  for i = 1, 190 do names[i] = "v" .. i end
  local list = table.concat(names, ",")
  local source = string.rep("local " .. list .. " return function() ", 40) .. string.rep("g() ", 1000) .. string.rep("end ", 40)
  while true do load(source) end
end
