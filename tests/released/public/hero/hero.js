// Written by shaderpress bundle. It plays the video of every <shaderpress-art> on the page.
"use strict";
{
function direct(art,update,signal){
const button=(art.querySelector(".sp-pause"));
const probe=(art.querySelector(".sp-probe"));
const reducedMotion=matchMedia("(prefers-reduced-motion: reduce)");
let isOnScreen=false;
let isPaused=false;
let isPossible=true;
function refresh(){
if(signal.aborted)return;
const variant=Number(getComputedStyle(probe).getPropertyValue("--sp-variant")||-1);
const mayMove=isPossible&&variant>=0&&!reducedMotion.matches;
button.hidden=!mayMove;
button.classList.toggle("sp-paused",isPaused);
button.setAttribute("aria-label",button.dataset[isPaused?"play":"pause"]??"");
update({variant,mayMove,isSeen:isOnScreen&&!document.hidden,isPaused});
}
function setPaused(value){
isPaused=value;
refresh();
}
function setPossible(value){
isPossible=value;
refresh();
}
function followPixelRatio(){
art.style.setProperty("--sp-dpr",String(devicePixelRatio));
const current=matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
current.addEventListener("change",followPixelRatio,{once:true,signal});
refresh();
}
const view=new IntersectionObserver((entries)=>{
for(const entry of entries)isOnScreen=entry.isIntersecting;
refresh();
});
view.observe(art);
const sizes=new ResizeObserver(refresh);
sizes.observe(probe);
sizes.observe(art);
button.addEventListener("click",()=>setPaused(!isPaused),{signal});
reducedMotion.addEventListener("change",refresh,{signal});
document.addEventListener("visibilitychange",refresh,{signal});
signal.addEventListener("abort",()=>{
view.disconnect();
sizes.disconnect();
button.hidden=true;
update({variant:-1,mayMove:false,isSeen:false,isPaused});
});
queueMicrotask(followPixelRatio);
return{setPaused,setPossible};
}
const FADE_MS=400;
function discard(video){
video.replaceChildren();
video.load();
video.remove();
}
function next(target,type){
return new Promise((resolve)=>target.addEventListener(type,resolve,{once:true}));
}
function playVideos(art,choices,signal){
const frame=(art.querySelector(".sp-frame"));
let shown=[];
let loading;
let variant=-1;
let isRunning=false;
function clear(){
frame.querySelectorAll("video").forEach(discard);
shown=[];
loading=undefined;
variant=-1;
}
function start(video){
video.play().catch((error)=>{
if(error.name!=="NotAllowedError")return;
clear();
stage.setPaused(true);
});
}
function startOrStop(){
if(isRunning&&loading?.paused&&!loading.seeking)start(loading);
for(const video of shown){
if(isRunning&&!loading?.seeking)start(video);
else video.pause();
}
}
async function bringIn(video){
start(video);
await next(video,"playing");
const old=shown[shown.length - 1];
if(old&&loading===video){
for(const each of[old,video])each.pause();
video.currentTime=old.currentTime;
await next(video,"seeked");
}
if(loading!==video)return;
loading=undefined;
shown.push(video);
startOrStop();
video.style.opacity="";
await next(video.animate({opacity:[0,1]},FADE_MS),"finish");
shown.splice(0,shown.indexOf(video)).forEach(discard);
}
function load(){
if(loading)discard(loading);
const choice=choices.content.querySelectorAll("video")[variant];
const video=(loading=document.importNode(choice,true));
video.muted=true;
video.style.opacity="0";
for(const last of[video,video.lastElementChild]){
last?.addEventListener("error",()=>video.isConnected&&stage.setPossible(false));
}
frame.append(video);
bringIn(video);
}
function update(cue){
isRunning=cue.isSeen&&!cue.isPaused;
const isOutdated=cue.variant!==variant;
if(!cue.mayMove||(isOutdated&&!cue.isSeen)){
clear();
}else if(isOutdated&&(isRunning||variant>=0)){
variant=cue.variant;
load();
}
startOrStop();
}
const stage=direct(art,update,signal);
}
class Art extends HTMLElement{
connectedCallback(){
const choices=this.querySelector("template");
this.life=new AbortController();
if(choices)playVideos(this,choices,this.life.signal);
}
disconnectedCallback(){
this.life?.abort();
}
}
if(!customElements.get("shaderpress-art"))customElements.define("shaderpress-art",Art);

}
